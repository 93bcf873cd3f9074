<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE bulletml SYSTEM "bulletml.dtd">
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <!-- Seeds slow down, curl and burst, while the emitter sways. -->
  <action label="top">
    <repeat>
      <times>30</times>
      <action>
        <fireRef label="sow"><param>47 + 10 * $rand</param></fireRef>
        <wait>7 - 4 * $rank</wait>
      </action>
    </repeat>
  </action>

  <action label="topSway">
    <changeSpeed><speed>0.5</speed><term>20</term></changeSpeed>
    <changeDirection><direction type="sequence">6</direction><term>150</term></changeDirection>
  </action>

  <fire label="sow">
    <direction type="sequence">$1</direction>
    <bulletRef label="seed"><param>5</param></bulletRef>
  </fire>

  <bullet label="seed">
    <speed>2.5</speed>
    <action>
      <changeSpeed><speed>0.4</speed><term>25</term></changeSpeed>
      <changeDirection><direction type="aim">30</direction><term>35</term></changeDirection>
      <accel><horizontal>0.2</horizontal><vertical type="sequence">0.01</vertical><term>30</term></accel>
      <wait>40</wait>
    </action>
    <actionRef label="burst"><param>$1</param></actionRef>
  </bullet>

  <action label="burst">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed type="relative">1</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
    <vanish/>
  </action>
</bulletml>
