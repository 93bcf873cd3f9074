<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="forge_tiles" tilewidth="64" tileheight="64" tilecount="48" columns="8">
 <image source="forge_tiles.png" width="512" height="384"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16">
  <properties>
   <property name="slope_left" type="float" value="0"/>
   <property name="slope_right" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="slope_left" type="float" value="1"/>
   <property name="slope_right" type="float" value="0"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="slope_left" type="float" value="0"/>
   <property name="slope_right" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="slope_left" type="float" value="0.5"/>
   <property name="slope_right" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="slope_left" type="float" value="1"/>
   <property name="slope_right" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="slope_left" type="float" value="0.5"/>
   <property name="slope_right" type="float" value="0"/>
  </properties>
 </tile>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="one_way"/>
 <tile id="27" type="one_way"/>
 <tile id="28" type="one_way"/>
 <tile id="29" type="one_way"/>
 <tile id="30" type="hazard">
  <properties>
   <property name="top" type="float" value="0.4"/>
  </properties>
 </tile>
 <tile id="31" type="hazard">
  <properties>
   <property name="bottom" type="float" value="0.6"/>
  </properties>
 </tile>
 <tile id="32" type="hazard">
  <properties>
   <property name="damage" type="int" value="3"/>
   <property name="top" type="float" value="0.6"/>
  </properties>
 </tile>
 <tile id="33" type="hazard">
  <properties>
   <property name="damage" type="int" value="3"/>
  </properties>
 </tile>
</tileset>
